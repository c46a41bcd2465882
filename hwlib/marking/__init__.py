"""Judging answers, reading submissions and filling in gradebooks. Nothing here knows Quarto."""
