"""The pages that publish a league, and the crawl that turns its pages into files."""
