"""CLCD-I's Siamese network: one tower of dense and dropout layers, for both languages."""

from torch import Tensor, nn, where

from clonelint.train.published.detector import Detector, DetectorSettings, Pairs


class Siamese(Detector):
    def __init__(self, width: int, settings: DetectorSettings) -> None:
        super().__init__()
        inputs = [width, *[settings.siamese_width] * (settings.siamese_layers - 1)]
        self.layers = nn.ModuleList(nn.Linear(size, settings.siamese_width) for size in inputs)
        self.dropout, self.margin = nn.Dropout(settings.dropout), settings.margin

    def forward(self, vectors: Tensor) -> Tensor:
        for number, layer in enumerate(self.layers):
            vectors = layer(self.dropout(vectors.relu()) if number else vectors)
        return vectors

    def points(self, python: Tensor, java: Tensor) -> tuple[Tensor, Tensor]:
        return self(python), self(java)

    def loss(self, pairs: Pairs) -> Tensor:
        """Equation 6, where Y = 0 is a clone. Equation 7's sum is a mean here, which only rescales the rate."""
        distances = self.distances(pairs)
        return (where(pairs.is_clone, distances, (self.margin - distances).relu()).square() / 2).mean()
