"""Stand-ins for a value, by which two copies of it are compared. Both are stored, so neither may change."""

import hashlib
import json


def fingerprint(content: object) -> str:
    """Of the meaning, so that spacing, line ends and the order of members make no difference."""
    return hashlib.sha256(json.dumps(content, sort_keys=True, separators=(",", ":")).encode()).hexdigest()


def digest(facts: object) -> str:
    """Of any value with a steady `repr`, where `fingerprint` takes only JSON."""
    return hashlib.sha256(repr(facts).encode()).hexdigest()[:16]
