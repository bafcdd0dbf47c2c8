class Thumbnail:
    def __init__(self, path, width, height):
        self._path = path
        self._width = width
        self._height = height

    def get_path(self):
        return self._path

    def get_width(self):
        return self._height

    def get_height(self):
        return self._height

    def is_landscape(self):
        return self._width > self._height
