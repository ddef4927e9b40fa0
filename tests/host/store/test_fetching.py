"""Where a sync begins to read a box's log."""

import pytest

from dicebox.store import logs
from tests.support import school


@pytest.mark.parametrize("before_query", [1, 2])
def test_a_copy_of_the_box_may_be_stored_between_any_two_queries(db, laptop, before_query):
    box, queries = school.Box(), []
    box.play("division", {1: school.Child("")})
    tuples = db.tuples

    def interrupted(*query):
        queries.append(query)
        if len(queries) == before_query:
            with laptop.store() as other:
                box.sync(other)
        return tuples(*query)

    db.tuples = interrupted
    visit = logs.Visit(box.id, db.now(), 0, 0, len(box.log), 0, 5)
    assert logs.fetch_from(db, visit, 0) == 0
