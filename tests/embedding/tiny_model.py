"""A real model folder, with a few words and random weights."""

import io

import numpy as np
from sentencepiece import SentencePieceTrainer

from autok_gui.embedding.model import TextModel
from scripts.text_model.folder import write_folder

WIDTH, INNER, HEADS, MOST_TOKENS = 32, 64, 2, 24
CONFIG = {
    "hidden_size": WIDTH,
    "layer_norm_eps": 1e-12,
    "num_attention_heads": HEADS,
    "num_hidden_layers": 1,
}


def write_tiny_model(folder, words):
    """Texts that share words get similar vectors."""
    tokenizer = io.BytesIO()
    SentencePieceTrainer.train(
        sentence_iterator=iter(words),
        model_writer=tokenizer,
        model_type="word",
        vocab_size=len(words) + 3,
        hard_vocab_limit=False,
        minloglevel=2,
    )
    model = TextModel(folder, "tiny", "tiny@1", WIDTH, MOST_TOKENS)
    write_folder(model, random_weights(len(words) + 3), CONFIG, tokenizer.getvalue())
    return model


def random_weights(words):
    rng = np.random.default_rng(0)
    layer = "encoder.layer.0"
    weights = {
        "embeddings.word_embeddings.weight": rng.normal(0, 1, (words, WIDTH)),
        "embeddings.position_embeddings.weight": rng.normal(0, 0.1, (MOST_TOKENS, WIDTH)),
        "embeddings.token_type_embeddings.weight": rng.normal(0, 0.1, (2, WIDTH)),
    }
    for name, shape in {
        "attention.self.query": (WIDTH, WIDTH),
        "attention.self.key": (WIDTH, WIDTH),
        "attention.self.value": (WIDTH, WIDTH),
        "attention.output.dense": (WIDTH, WIDTH),
        "intermediate.dense": (INNER, WIDTH),
        "output.dense": (WIDTH, INNER),
    }.items():
        weights[f"{layer}.{name}.weight"] = rng.normal(0, 0.15, shape)
        weights[f"{layer}.{name}.bias"] = rng.normal(0, 0.1, shape[0])
    for name in ("embeddings", f"{layer}.attention.output", f"{layer}.output"):
        weights[f"{name}.LayerNorm.weight"] = rng.normal(1, 0.1, WIDTH)
        weights[f"{name}.LayerNorm.bias"] = rng.normal(0, 0.1, WIDTH)
    return {name: values.astype(np.float32) for name, values in weights.items()}
