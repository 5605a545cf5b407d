from tools.surface import SNAPSHOT, surface


def test_nothing_public_is_lost_and_nothing_new_is_unlisted():
    promised, offered = set(SNAPSHOT.read_text(encoding="utf-8").splitlines()), surface()
    assert promised - offered == set(), "programs written against a release depend on these"
    assert offered - promised == set(), "list these with: python -m tools.surface"
