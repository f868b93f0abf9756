"""Guest lists in; night files, group files and spreadsheets in and out."""
