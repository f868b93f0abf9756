from bunco_host.cli import main

main(prog_name="bunco-host")
