"""What makes a Celery worker a Doublesix worker: its tasks, its bootsteps and its dispatcher."""
