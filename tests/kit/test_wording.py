"""The panel's words, which need no panel."""

import pytest

from dynscene_ext.core.records import Reason
from dynscene_ext.ui import wording


@pytest.mark.parametrize("reason", Reason)
def test_every_reason_is_explained_beyond_its_name(reason):
    assert wording.explain(reason) != wording.words(reason)
