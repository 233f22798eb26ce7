from witless_widgets.kit import Panel, tag


class Rope(Panel):
    title = "Pull"

    def view(self):
        return tag("p", f"A pull works {self.rules.tug.chance:.0%} of the time.", class_="tug-rope")
