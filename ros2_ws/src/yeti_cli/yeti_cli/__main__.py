from yeti_cli.main import main

main()
