"""The teacher's commands: present, export and link."""
