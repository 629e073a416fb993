"""A video that is cut short is no video. The samples are twelve grey frames, written by FFmpeg."""

from io import BytesIO
from pathlib import Path

import pytest

from runtime.video_files import is_whole

VIDEOS = Path(__file__).parent / "videos"


@pytest.mark.parametrize("name", ["plain.mp4", "index_first.mp4", "plain.webm"])
def test_a_file_that_states_its_length_is_whole_only_to_its_last_byte(name):
    content = (VIDEOS / name).read_bytes()
    assert [end for end in range(len(content) + 1) if is_whole(BytesIO(content[:end]))] == [len(content)]
    assert is_whole(BytesIO(content + b"a camera's own trailer"))


@pytest.mark.parametrize("name", ["fragmented.mp4", "streamed.webm"])
def test_a_streamed_file_is_whole_unless_it_ends_inside_a_part(name):
    content = (VIDEOS / name).read_bytes()
    assert is_whole(BytesIO(content))
    assert not any(is_whole(BytesIO(content[:end])) for end in (100, len(content) // 2, len(content) - 1))


def test_a_cut_upload_is_refused_and_a_cut_copy_counts_as_missing(site):
    console, whole = site.browser("boss"), (VIDEOS / "index_first.mp4").read_bytes()
    game = site.organiser.create({"kind": "knockout", "title": "На вылет"})
    console.post("/admin/videos/1", video=(BytesIO(whole), "whole.mp4"))
    page = console.post("/admin/videos/1", video=(BytesIO(whole[:-50]), "cut.mp4")).text
    assert ("cut short" in page, "Saved." in page, console.get("/video/1").data) == (True, False, whole)

    copied = site.settings.data / "Video" / "Video0.mp4"
    copied.write_bytes(whole[:-50])
    assert "Video0.mp4: This video is cut short" in console.get("/admin/videos/").text
    assert "Videos that are not uploaded: 1." in console.get(f"/admin/games/{game}").text
    assert console.get("/video/0").status_code == 404
    copied.write_bytes(whole)
    assert console.get("/video/0").status_code == 200
