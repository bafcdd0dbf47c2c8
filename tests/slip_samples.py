"""Correct code for the tests of wrong words, each a file by its path."""

PANEL = {
    "Panel.java": """
    public class Panel {
        private int width;
        private int height;

        public int getWidth() { return width; }

        public int getHeight() { return height; }

        public void setWidth(int width) { this.width = width; }

        public void setHeight(int height) { this.height = height; }
    }
"""
}

CANVAS = {
    "canvas.py": """
    class Canvas:
        def __init__(self, width, height):
            self._width = width
            self._height = height

        def set_width(self, width):
            self._width = width

        def set_height(self, height):
            self._height = height
"""
}

WINDOW = {
    "Window.java": """
    public class Window {
        private long min;
        private long max;

        public void setMin(long millis) { this.min = millis; }

        public void setMax(long millis) { this.max = millis; }

        public void setMin(Duration time) { setMin(time.toMillis()); }

        public void setMax(Duration time) { setMax(time.toMillis()); }
    }
"""
}

INBOX = {
    "inbox.py": """
    class Inbox:
        def __init__(self):
            self._letters = []

        def add(self, letter):
            self._letters.append(letter)

        def is_empty(self):
            return len(self._letters) == 0
"""
}

TILE = {
    "Tile.java": """
    public class Tile {
        private int width;
        private int height;

        public void setWidth(int width) {
            if (this.width == width) { return; }
            this.width = width;
            repaint();
        }

        public void setHeight(int height) {
            if (this.height == height) { return; }
            this.height = height;
            repaint();
        }
    }
"""
}

PAGE = {
    "page.py": """
    class Page:
        def __init__(self, width, height, margin_x, margin_y):
            self.width, self.height = width, height
            self.margin_x, self.margin_y = margin_x, margin_y

        def inner_width(self):
            return self.width - 2 * self.margin_x

        def inner_height(self):
            return self.height - 2 * self.margin_y
"""
}

MONEY = {
    "money.py": """
    class Money:
        def __init__(self, cents):
            self.cents = cents

        def __add__(self, other):
            return Money(self.cents + other.cents)

        def __sub__(self, other):
            return Money(self.cents - other.cents)
"""
}

SERIES = {
    "series.py": """
    import numpy as np


    def add(left, right):
        return np.asarray(left) + np.asarray(right)


    def subtract(left, right):
        return np.asarray(left) - np.asarray(right)
"""
}

PHOTO = {
    "Photo.java": """
    public class Photo implements Sized {
        private final Bitmap bitmap;

        public Photo(Bitmap bitmap) { this.bitmap = bitmap; }

        @Override
        public int getWidth() { return bitmap.getWidth(); }

        @Override
        public int getHeight() { return bitmap.getHeight(); }
    }

    interface Bitmap { int getWidth(); int getHeight(); }
"""
}

BADGE = {
    "Badge.java": """
    public class Badge extends Widget {
        private Widget icon;
        private Widget label;

        @Override
        public int getWidth() { return Math.max(icon.getWidth(), label.getWidth()); }

        @Override
        public int getHeight() { return Math.max(icon.getHeight(), label.getHeight()); }
    }

    abstract class Widget { abstract int getWidth(); abstract int getHeight(); }
"""
}

PLACE = {
    "place.py": """
    class Place:
        _latitude = _longitude = 0.0

        @property
        def latitude(self):
            return self._latitude

        @latitude.setter
        def latitude(self, value):
            self._latitude = value

        @property
        def longitude(self):
            return self._longitude

        @longitude.setter
        def longitude(self, value):
            self._longitude = value
"""
}

REVERSED_VIEW = {
    "ReversedDeque.java": """
    public class ReversedDeque<T> implements Ends<T> {
        private final Deque<T> forward;

        public ReversedDeque(Deque<T> forward) { this.forward = forward; }

        @Override
        public T getFirst() { return forward.getLast(); }

        @Override
        public T getLast() { return forward.getFirst(); }

        @Override
        public void addFirst(T item) { forward.addLast(item); }

        @Override
        public void addLast(T item) { forward.addFirst(item); }
    }
"""
}

ROTATED_VIEW = {
    "rotated.py": """
    class RotatedImage:
        def __init__(self, image):
            self._image = image

        def get_width(self):
            return self._image.get_height()

        def get_height(self):
            return self._image.get_width()
"""
}

BUILT_ON_THE_OPPOSITE = {
    "offset.py": """
    class Offset:
        def __init__(self, steps):
            self.steps = steps

        def __neg__(self):
            return Offset(-self.steps)

        def __add__(self, other):
            return Offset(self.steps + other.steps)

        def __sub__(self, other):
            return self + -other

        def is_zero(self):
            return self.steps == 0

        def is_nonzero(self):
            return not self.is_zero()
"""
}

CLAMPED_SETTERS = {
    "Slider.java": """
    public class Slider {
        private int min;
        private int max;

        public void setMin(int min) {
            this.min = min;
            if (max < min) { setMax(min); }
        }

        public void setMax(int max) {
            this.max = max;
            if (min > max) { setMin(max); }
        }
    }
"""
}
