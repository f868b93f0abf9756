"""Answering with a file, under a name that is safe in any header."""

import re
import unicodedata
from io import BytesIO
from typing import IO

from flask import Response, request, send_file

from bunco_host.files.spreadsheets import KINDS, Sheets, write_sheets


def download(
    data: bytes | IO[bytes], mimetype: str, about: str, ending: str, inline: bool = False
) -> Response:
    plain = unicodedata.normalize("NFKD", about).encode("ascii", "ignore").decode()
    name = "-".join(re.findall("[a-z0-9]+", plain.lower())) or "bunco"
    file = BytesIO(data) if isinstance(data, bytes) else data
    return send_file(file, mimetype, as_attachment=not inline, download_name=f"{name}.{ending}")


def spreadsheet(sheets: Sheets, about: str, kind: str) -> Response:
    semicolons = request.args.get("separator") == "semicolon"
    return download(write_sheets(sheets, kind, semicolons), KINDS[kind], about, kind)
