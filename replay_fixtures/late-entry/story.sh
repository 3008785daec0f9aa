swiss new "Weekend Open" --rounds 4 --seed 5
printf '%s\n' "Ada, 2100" "Bruno, 2050" "Chen, 1990" "Dara, 1940" "Elif, 1880" "Farid, 1800" "Greta, 1750" \
  "Hugo, 1690" | swiss player import -
swiss bye request Chen --round 1 --kind half
swiss bye request Hugo --round 3 --kind zero
swiss pair
swiss result 1 1-0 2 0-1 3 1/2
swiss player add Ines --rating 2020 --missed half
swiss pair
swiss result 1 1/2 2 1-0 3 0-1F 4 1-0
swiss bye request Ada --kind full
swiss pair
swiss result 1 0-1 2 1-0 3 1/2
swiss player withdraw Greta --reason "has to travel"
swiss pair
swiss result 1 1-0 2 1/2 3 1/2 4 0-1
swiss finish
