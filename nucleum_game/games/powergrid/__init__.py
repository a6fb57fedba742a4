"""The Power Grid frontend: table scene, guide and tutorial."""
