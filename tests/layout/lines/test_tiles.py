import pytest
import shapely
from shapely.affinity import rotate

from kitgen.layout.brief.drafting import make_brief
from kitgen.layout.brief.model import Wishes
from kitgen.layout.lines.rivers import with_river
from kitgen.layout.lines.tiles import cut_tiles
from kitgen.scenario.loading import load_collection, load_scenario


@pytest.mark.parametrize("window", [(7.48, 5.2), (10.9, 7.2)])
@pytest.mark.parametrize("collection", ["farmland", "river-sections"])
@pytest.mark.parametrize("seed", "abc")
def test_tiles_cover_the_river_overlap_and_fit(seed, collection, window):
    brief = make_brief(load_scenario("bridgehead"), Wishes(collection=load_collection(collection)))
    river = with_river(brief, seed).river
    tiles = cut_tiles(river, window)
    assert (river.outline ^ shapely.union_all([tile.body for tile in tiles])).area < 0.01
    assert len(tiles) <= river.outline.area / river.width / (window[0] - 1.6) + 1
    for tile, following in zip(tiles, [*tiles[1:], None], strict=True):
        left, bottom, right, top = rotate(tile.shape, -tile.angle, (0, 0), use_radians=True).bounds
        assert right - left <= window[0] + 1e-6 and top - bottom <= window[1] + 1e-6
        assert tile.body.area > 6
        assert not following or (tile.shape & following.shape).area > 0.3 * river.width
