from script.ear.refit import main

if __name__ == "__main__":
    main()
