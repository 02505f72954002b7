"""What only a league of teams needs: captains, calendars and seasons of divisions."""
