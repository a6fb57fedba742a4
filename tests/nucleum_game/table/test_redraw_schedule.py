"""Tests of the distribution of panel redraws over frames."""

from nucleum_game.table.redraw_schedule import RedrawDelay, RedrawSchedule


def list_deferred_delays(schedule):
    return [delay for delay in RedrawDelay if schedule.is_deferred(delay)]


def test_one_group_becomes_due_per_animated_frame():
    schedule = RedrawSchedule()
    for frame_index, expected in enumerate(([1, 2, 3], [2, 3], [3], [])):
        assert schedule.advance_frame(has_new_revision=frame_index == 0, is_animating=True)
        assert list_deferred_delays(schedule) == expected
    assert not schedule.advance_frame(has_new_revision=False, is_animating=True)


def test_only_side_panels_are_deferred_without_animation():
    schedule = RedrawSchedule()
    schedule.advance_frame(has_new_revision=True, is_animating=False)
    assert list_deferred_delays(schedule) == [RedrawDelay.SIDE_PANELS]
    assert schedule.advance_frame(has_new_revision=False, is_animating=False)
    assert not list_deferred_delays(schedule)


def test_cancelling_makes_every_group_due():
    schedule = RedrawSchedule()
    schedule.advance_frame(has_new_revision=True, is_animating=True)
    assert schedule.cancel_delays()
    assert not list_deferred_delays(schedule)
    assert not schedule.cancel_delays()
