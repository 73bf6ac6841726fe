"""A member is only a number. Her nickname and her sample follow from it, and from the class."""

from components.framework.settings import LARGEST_SEED

# The two lengths share no factor, so no pair comes twice among 24 × 25 members.
ADJECTIVES = (
    "Amber Bold Brisk Calm Clever Cosmic Curious Daring Eager Gentle Golden Jolly Keen Lively "
    "Lucky Merry Nimble Plucky Quiet Silver Steady Sunny Swift Witty"
)
ANIMALS = (
    "Badger Bison Crane Dolphin Falcon Finch Fox Gecko Hare Heron Ibis Koala Lemur Llama Lynx "
    "Marten Orca Otter Owl Panda Puffin Robin Seal Tiger Wren"
)


def nickname(class_id: str, member: int) -> str:
    place, adjectives, animals = int(class_id, 16) + member, ADJECTIVES.split(), ANIMALS.split()
    return f"{adjectives[place * 7 % len(adjectives)]} {animals[place * 11 % len(animals)]}"


def own_seed(class_id: str, member: int) -> int:
    return (int(class_id, 16) + member) % LARGEST_SEED
