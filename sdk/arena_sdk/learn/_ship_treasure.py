"""The names under which an Encoder that 0.1.0 pickled looks for its parts."""

from arena.games.ship_treasure.support.encoding import ShipTreasureEncoding

ShipTreasureNumbering = ShipTreasureFeatures = ShipTreasureEncoding
