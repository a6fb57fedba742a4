"""A game-independent immediate-mode UI toolkit.

A `scene.Scene` draws itself on a `canvas.Canvas` and registers its hotspots. The
`scene_manager.SceneManager` hit-tests input against that frame and redraws only after a change.
"""
