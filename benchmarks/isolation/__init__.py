"""Every request and every route at its largest, as a player in the next room feels it."""
