swiss new "Corrected Cup" --preset esports --seed 2
printf '%s\n' Owls Foxes Bears Wolves Hawks Otters Lynx Storks | swiss player import -
swiss pair
swiss result 1.1 1-0 1.2 0-1 1.3 1-0 1.4 1-0
! swiss result 1.2 1-0 --reason "entered the wrong way round"
swiss delete-round --reason "match 1.2 is wrong"
swiss result 1.2 1-0 --reason "entered the wrong way round"
swiss pair
swiss result 1 1-0 2 0-1 3 1-0 4 1/2
swiss result 1 0-1 2 1-0 3 1-0 4 0-1
swiss finish
