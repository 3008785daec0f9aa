swiss new "Strict Cup" --preset esports --seed 4
printf '%s\n' Owls Foxes Bears Wolves Hawks Otters | swiss player import -
swiss pair
swiss result 1 1-0 2 1-0 3 0-1
swiss player disqualify Owls --reason "an ineligible player"
swiss result 2 1-0 3 1-0
swiss result 1 1-0 2 0-1
swiss finish
