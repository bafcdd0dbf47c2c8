"""CLCD-I as its paper describes it, with the models that the paper compares it with."""
