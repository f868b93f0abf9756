"""A host's own spreadsheet of earlier nights, which has a row for each player and date."""

from bunco_host.files.past_nights.people import Newcomer, newcomers, respelled
from bunco_host.files.past_nights.reading import Reading, read_book
from bunco_host.files.past_nights.tabs import MAX_BYTES, Book, open_book

__all__ = ["MAX_BYTES", "Book", "Newcomer", "Reading", "newcomers", "open_book", "read_book", "respelled"]
