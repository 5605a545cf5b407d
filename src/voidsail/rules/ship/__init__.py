"""Air, hulls, helms and watches."""
