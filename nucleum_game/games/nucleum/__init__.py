"""Nucleum's user interface. `scene` composes the panels, which share one `view_model`."""
