"""A claim that neither solver can decide. Its proof is in stacking.proofs.v."""


def oranges(layers: int) -> int:
    """Count the oranges in a three-sided pyramid. The division leaves nothing over.

    axiomander:
        ensures:
            6 * result == layers * (layers + 1) * (layers + 2)
    """
    return layers * (layers + 1) * (layers + 2) // 6
