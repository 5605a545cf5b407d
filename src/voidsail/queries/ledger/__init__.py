"""The purse, markets, jobs and the yard, to look at."""
