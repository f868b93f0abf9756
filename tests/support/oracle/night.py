"""The ledger of one night, with a method for each thing that a host or a table's phone can ask."""

import pickle

from tests.support.oracle.course import Course
from tests.support.oracle.reseating import Reseating


class Ledger(Reseating, Course):
    def after(self, action, *args):
        """The ledger as this request must leave it. Raises `Refused` or `Uncharted`."""
        ledger = pickle.loads(pickle.dumps(self))
        getattr(ledger, action)(*args)
        ledger.started |= ledger.has_results
        ledger.copy_rolls_to_tables()
        return ledger
