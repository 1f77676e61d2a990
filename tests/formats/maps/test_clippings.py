import json

import pytest

from mapapp.formats.maps.clippings import read_clipping
from mapapp.model.errors import InputError


@pytest.mark.parametrize(
    "data",
    [
        "{",
        "[]",
        "{}",
        '{"lights": [{"at": [1, NaN], "radius": 5}]}',
        '{"lights": [{"at": [1, 1], "radius": 5, "color": "url(x)"}]}',
        '{"walls": [{"points": []}]}',
        '{"rooms": [{"polygon": [[0, 0], [1, 1]]}]}',
        json.dumps({"labels": [{"at": [1, 1], "text": "a"}] * 10_001}),
    ],
    ids=range(8),
)
def test_a_damaged_clipping_is_refused(data):
    with pytest.raises(InputError, match="What was pasted: "):
        read_clipping(data.encode())
