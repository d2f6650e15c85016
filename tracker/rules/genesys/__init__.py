"""Genesys"""
