"""The learners that the neuron is compared with.

Each is a function of training rows and queries, both of unit length, and a seed. It yields the
name of each setting worth trying, with a score for every query and class.
"""
