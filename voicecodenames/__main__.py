import sys

from voicecodenames.cli import main

sys.exit(main())
