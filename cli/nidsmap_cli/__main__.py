from nidsmap_cli.app import main

main()
