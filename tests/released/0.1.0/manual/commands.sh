rummy-table demo --players 3 --seed 1 --record game.rummy
rummy-table replay game.rummy --json
rummy-table solve 4H 5H 6H 9C 9D 9S KD --table "TD JD QD" --json
rummy-table arena hard easy --hands 20 --playouts 500 --seed 1
