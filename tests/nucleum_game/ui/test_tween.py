import pytest

from nucleum_game.ui import tween
from nucleum_game.ui.tween import Timeline, Tween, ease_linear


@pytest.mark.parametrize(
    "ease", [ease_linear, tween.ease_in, tween.ease_out, tween.ease_in_out, tween.ease_out_back]
)
def test_easing_maps_zero_and_one_to_themselves(ease):
    assert (ease(0), ease(1)) == pytest.approx((0, 1))


def test_tween_delays_interpolates_and_requests_final_frame():
    tween = Tween(2, ease_linear, delay=1)
    steps = [(tween.update(1), tween.value) for _ in range(4)]
    assert steps == [(True, 0), (True, 0.5), (True, 1), (False, 1)]


def test_timeline_plays_in_order_and_can_be_skipped():
    timeline = Timeline()
    timeline.add_item("first", 1, easing=ease_linear)
    timeline.add_item("second", 1, delay=1, easing=ease_linear)
    timeline.update(0.5)
    assert list(timeline) == [("first", 0.5)]
    timeline.update(0.75)
    assert list(timeline) == [("second", 0.25)]
    assert (timeline.skip_to_end(), timeline.skip_to_end(), bool(timeline)) == (True, False, False)


def test_timeline_accelerates_only_while_backlogged():
    timeline = Timeline(max_backlog=2)
    for index in range(20):
        timeline.add_item(index, 1, delay=index)
    for _ in range(8):
        timeline.update(0.25)
    assert not timeline
    timeline.add_item("alone", 1, easing=ease_linear)
    timeline.update(0.5)
    assert list(timeline) == [("alone", 0.5)]
