"""The stored form of each stage. These classes are the file format; those in memory are not."""
