from components.framework.wording import line_equation, listed, number, percent, roughly

__all__ = ["line_equation", "listed", "number", "percent", "roughly"]
