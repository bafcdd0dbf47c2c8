def unused():  # clonelint: ignore[CLN101]
    pass
