swiss new "Three-Way Cup" --preset esports --rounds 4 --seed 3
printf '%s\n' Owls Foxes Bears | swiss player import -
swiss pair
swiss result 1.1 1-0
swiss result 2.1 1-0
swiss result 3.1 1/2
swiss result 4.1 0-1
swiss finish
