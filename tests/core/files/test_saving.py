import stat

import pytest

from lastmatch import InputError
from lastmatch.core.files.saving import save_all, writing


def test_a_replaced_file_keeps_its_mode_and_its_links(tmp_path):
    (path := tmp_path / "key").write_text("old")
    path.chmod(0o600)
    (link := tmp_path / "link").symlink_to(path)
    save_all([(link, b"new")])
    assert (path.read_text(), stat.S_IMODE(path.stat().st_mode)) == ("new", 0o600)
    assert link.is_symlink()


def test_a_failure_leaves_the_old_file_and_no_draft(tmp_path):
    (path := tmp_path / "key").write_text("old")

    def fill_the_disk():
        with writing(path) as draft:
            draft.write_text("half")
            raise OSError(28, "No space left on device")

    with pytest.raises(InputError, match="the disk is full"):
        fill_the_disk()
    assert [(each.name, each.read_text()) for each in tmp_path.iterdir()] == [("key", "old")]
