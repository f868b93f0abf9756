"""A treasurer who hosts a random night and keeps her own cash book, for tests/hosting/test_any_jar.py."""

import pytest

pytest.register_assert_rewrite(*(f"{__name__}.{part}" for part in ("audit", "door", "prize_time")))
