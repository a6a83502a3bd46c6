"""Users' text, made fit for a single line."""


def one_line(text: str) -> str:
    return " ".join(text.split())
