from booklook.cli import main

main()
