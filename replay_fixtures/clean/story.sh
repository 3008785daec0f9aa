swiss new "Clean Open" --rounds 3 --seed 1 --set initial_colour=white
printf '%s\n' "Ada, 2100" "Bruno, 2050" "Chen, 1990" "Dara, 1940" "Elif, 1880" "Farid, 1800" "Greta, 1750" \
  "Hugo, 1690" | swiss player import -
swiss pair
swiss result 1 1-0 2 0-1 3 1/2 4 1-0
swiss pair
swiss result 1 1/2 2 0-1 3 1-0 4 1/2
swiss pair
swiss result 1 1-0 2 1/2 3 0-1 4 1-0
swiss finish
