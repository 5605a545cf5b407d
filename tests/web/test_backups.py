"""The web table downloads and restores a whole campaign, however large."""

import os

from voidsail import limits
from voidsail.model.files.image import Image
from voidsail.store import images
from voidsail.store.file import CampaignFile


def test_a_campaign_larger_than_any_other_upload_goes_out_and_comes_back(game, serve, folder):
    with CampaignFile(game.path).transaction(write=True) as db:
        images.put(db, Image("image/jpeg", os.urandom(limits.FILE_BYTES * 4 // 5)))
    served = serve(game)
    assert served.master.get(served.link("Pip") + "backup").status_code == 403
    backup = served.master.get("backup", timeout=60).content
    assert len(backup) > limits.FILE_BYTES + limits.FORM_BYTES
    served.stop()
    game.path.unlink()
    master = serve().master
    assert (
        master.post("start/restore", files={"export": ("ours.json", backup)}, timeout=60).status_code == 200
    )
    assert (folder / "ours.voidsail").exists() and master.get("backup", timeout=60).content == backup
