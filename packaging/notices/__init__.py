"""Where the notices come from that wheels leave out."""
