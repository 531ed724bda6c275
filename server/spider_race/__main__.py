from spider_race.cli import main

if __name__ == "__main__":
    main(prog_name="spider-race")
