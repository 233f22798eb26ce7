title: Witless
