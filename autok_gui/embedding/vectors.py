"""Run the text model."""

import os
from collections import defaultdict
from collections.abc import Sequence
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from autok_gui.embedding.model import GRAPH_FILE, TOKENIZER_FILE, TextModel, unusable
from autok_gui.notices import message
from autok_gui.progress import Progress
from autok_gui.threads import in_threads

Vectors = NDArray[np.float32]

# Larger batches are no quicker, and Cancel waits for those that have begun.
_BATCH_TOKENS = 256
# No token has more, so the rest of a long text need not be split at all.
_LETTERS_IN_TOKEN = 16


class _Batch(NamedTuple):
    """Texts of one length. With no padding, none can change another's vector."""

    rows: Sequence[int]
    tokens: NDArray[np.int32]


def embed(model: TextModel, texts: Sequence[str], progress: Progress) -> Vectors:
    """A unit vector for each text, which depends on that text alone."""
    activity = message("reading_comments", "Reading the comments")
    progress.report(0, activity)
    tokenizer, session = _loaded(model)
    row_of = {text: row for row, text in enumerate(dict.fromkeys(texts))}
    batches = _batches(model, tokenizer, list(row_of), progress)

    def pooled(batch: _Batch) -> Vectors:
        [by_token] = session.run(None, {"tokens": batch.tokens})
        totals: Vectors = by_token.sum(axis=1)
        totals /= np.linalg.norm(totals, axis=1, keepdims=True)
        return totals

    vectors = np.empty((len(row_of), model.dimensions), np.float32)
    done = np.cumsum([batch.tokens.size for batch in batches])
    for number, found in enumerate(in_threads(pooled, batches)):
        vectors[batches[number].rows] = found
        progress.report(float(done[number] / done[-1]), activity)
    return vectors if len(row_of) == len(texts) else vectors[[row_of[text] for text in texts]]


def _batches(
    model: TextModel, tokenizer: Any, texts: Sequence[str], progress: Progress
) -> list[_Batch]:
    start, end = tokenizer.bos_id(), tokenizer.eos_id()
    by_length: dict[int, dict[int, NDArray[np.int32]]] = defaultdict(dict)
    for row, text in enumerate(texts):
        progress.check()
        words = tokenizer.encode(text.strip()[: model.most_tokens * _LETTERS_IN_TOKEN])
        tokens = np.array([start, *words[: model.most_tokens - 2], end], np.int32)
        by_length[len(tokens)][row] = tokens
    batches = []
    for length, alike in by_length.items():
        rows, stacked = list(alike), np.array(list(alike.values()))
        size = max(1, _BATCH_TOKENS // length)
        batches += [
            _Batch(rows[first : first + size], stacked[first : first + size])
            for first in range(0, len(rows), size)
        ]
    return batches


@lru_cache(maxsize=1)
def _loaded(model: TextModel) -> tuple[Any, Any]:
    # ONNX Runtime reports to its maker unless this is set before it is imported.
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"
    import onnxruntime
    from sentencepiece import SentencePieceProcessor

    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1  # each core has a batch of its own
    try:
        return (
            SentencePieceProcessor(model_proto=(model.folder / TOKENIZER_FILE).read_bytes()),
            onnxruntime.InferenceSession(
                model.folder / GRAPH_FILE, options, providers=["CPUExecutionProvider"]
            ),
        )
    except Exception as error:  # ONNX Runtime's errors have no narrower base
        raise unusable(model.folder) from error
