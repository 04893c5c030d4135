"""The names under which an Encoder that 0.1.0 pickled looks for its parts."""

from arena.games.perudo.support.encoding import PerudoEncoding

PerudoNumbering = PerudoFeatures = PerudoEncoding
