import os
import subprocess
import sys

import numpy as np
import pytest
from scipy.special import erf, softmax
from sentencepiece import SentencePieceProcessor

from autok_gui.embedding import model as finding
from autok_gui.embedding.model import GRAPH_FILE, TOKENIZER_FILE, find_model
from autok_gui.embedding.vectors import embed
from autok_gui.notices import UserError
from autok_gui.progress import Cancelled, Progress
from tests.embedding.tiny_model import HEADS, MOST_TOKENS, WIDTH, random_weights, write_tiny_model

WORDS = ["late", "parcel", "broken", "price", "high", "배송", "늦다", "sound", "great"]


@pytest.fixture
def model(tmp_path):
    return write_tiny_model(tmp_path / "모델", WORDS)


def comments(count):
    rng = np.random.default_rng(0)
    return [" ".join(rng.choice(WORDS, rng.integers(1, 9))) for _ in range(count)]


def exact_vector(tokens):
    """BERT in full precision."""
    weights, layer = random_weights(len(WORDS) + 3), "encoder.layer.0."

    def dense(x, name):
        return x @ weights[f"{layer}{name}.weight"].T + weights[f"{layer}{name}.bias"]

    def normalised(x, name):
        x = (x - x.mean(1, keepdims=True)) / x.std(1, keepdims=True)
        return x * weights[f"{name}.LayerNorm.weight"] + weights[f"{name}.LayerNorm.bias"]

    words, places, types = (
        weights[f"embeddings.{kind}_embeddings.weight"]
        for kind in ("word", "position", "token_type")
    )
    x = normalised(words[tokens] + places[: len(tokens)] + types[0], "embeddings")
    query, key, value = (
        np.array(np.hsplit(dense(x, f"attention.self.{part}"), HEADS))
        for part in ("query", "key", "value")
    )
    attended = np.hstack(softmax(query @ key.mT / np.sqrt(WIDTH / HEADS), axis=-1) @ value)
    x = normalised(x + dense(attended, "attention.output.dense"), f"{layer}attention.output")
    wide = dense(x, "intermediate.dense")
    x = normalised(x + dense(wide * (1 + erf(wide / 2**0.5)) / 2, "output.dense"), f"{layer}output")
    return x.sum(0) / np.linalg.norm(x.sum(0))


def test_vectors_are_those_of_the_model_in_full_precision(model):
    tokenizer = SentencePieceProcessor(model_proto=(model.folder / TOKENIZER_FILE).read_bytes())
    texts = [*comments(20), "", "unknown 😀"]
    exact = [exact_vector(tokenizer.encode(text, add_bos=True, add_eos=True)) for text in texts]
    np.testing.assert_allclose(embed(model, texts, Progress()), exact, atol=0.01)


def test_a_vector_depends_on_its_text_alone(model):
    texts = comments(400)
    together = embed(model, texts, Progress())
    assert np.array_equal(embed(model, texts[::-1], Progress())[::-1], together)
    assert np.array_equal([embed(model, [text], Progress())[0] for text in texts], together)


def test_no_texts_give_no_vectors(model):
    assert embed(model, [], Progress()).shape == (0, WIDTH)


def test_a_long_text_is_read_from_its_start(model):
    start = "late " * MOST_TOKENS
    first, second = embed(model, [start, start + "price " * 100_000], Progress())
    assert np.array_equal(first, second)


def test_progress_rises_to_the_end_and_repeats_cost_nothing(model):
    once, repeated = [], []
    embed(model, comments(200), Progress(lambda fraction, _: once.append(fraction)))
    embed(model, comments(200) * 5, Progress(lambda fraction, _: repeated.append(fraction)))
    assert once == repeated == sorted(once)
    assert (once[0], once[-1]) == (0, 1)


def test_cancel_stops_at_the_next_batch(model):
    reports = []

    def cancel_once_begun(fraction, _):
        reports.append(fraction)
        if fraction:
            progress.cancel()

    progress = Progress(cancel_once_begun)
    with pytest.raises(Cancelled):
        embed(model, comments(400), progress)
    assert len(reports) == 2


def test_a_named_folder_comes_before_the_installers_and_the_users(tmp_path, monkeypatch):
    monkeypatch.delenv("AUTOK_TEXT_MODEL", raising=False)
    monkeypatch.setattr(finding, "CARRIED_MODEL", tmp_path / "carried")
    monkeypatch.setattr(finding, "user_folder", lambda: tmp_path / "user")
    assert find_model() is None
    for name in ("user", "carried"):
        assert write_tiny_model(tmp_path / name, WORDS) == find_model()
    monkeypatch.setenv("AUTOK_TEXT_MODEL", str(tmp_path / "user"))
    assert find_model().folder.name == "user"
    monkeypatch.setenv("AUTOK_TEXT_MODEL", "none")
    assert find_model() is None
    assert find_model(tmp_path / "carried").folder.name == "carried"


def test_a_folder_without_a_model_is_named(tmp_path):
    with pytest.raises(UserError, match="missing or damaged") as caught:
        find_model(tmp_path)
    assert str(tmp_path) in str(caught.value)


@pytest.mark.parametrize("name", [GRAPH_FILE, TOKENIZER_FILE, "model.weights"])
def test_a_file_that_was_cut_short_is_reported(model, name):
    os.truncate(model.folder / name, 100)
    with pytest.raises(UserError, match="missing or damaged"):
        embed(model, ["late"], Progress())


def test_telemetry_is_off_before_the_runtime_is_imported(model):
    script = """
import os, pathlib, sys

def stop_at_the_runtime(event, details):
    if event == "import" and details[0] == "onnxruntime":
        print(os.environ["ORT_DISABLE_TELEMETRY"], flush=True)
        os._exit(0)

sys.addaudithook(stop_at_the_runtime)
from autok_gui.embedding import model, vectors
from autok_gui.progress import Progress
vectors.embed(model.find_model(pathlib.Path(sys.argv[1])), ["late"], Progress())
"""
    environment = {**os.environ, "ORT_DISABLE_TELEMETRY": "0"}
    command = [sys.executable, "-c", script, model.folder]
    assert subprocess.check_output(command, env=environment, text=True).strip() == "1"
